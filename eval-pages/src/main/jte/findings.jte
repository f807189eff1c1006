@import io.trialgate.support.page.Passage
@import io.trialgate.domain.value.Words
@param io.trialgate.domain.health.CheckReport health
@if(!health.groups().isEmpty())
  <div class="rows">
    @for(var cut : health.first(RunOverview.MAX_FINDINGS).groups())
      <details class="${cut.open() > 0 ? "fail" : "open"}" open="${cut.open() > 0 && cut.listed().size() <= 3}">
        <summary><span class="case">${Words.of(cut.check())} <span class="mark">${cut.count()}</span></span> <span class="gist">${Passage.capitalised(cut.check().advice())}</span></summary>
        <ul class="body">
          @for(var finding : cut.listed())
            <li>
              <b class="case">${finding.subject()}</b> ${finding.detail()} <small>${finding.location().toString()}</small>
              @if(!finding.excerpt().isEmpty())
                <p class="aside">${finding.excerpt()}</p>
              @endif
              @if(finding.isAccepted())
                <p class="aside"><span class="tag">accepted</span> ${finding.accepted()}</p>
              @endif
            </li>
          @endfor
          @if(cut.unlisted() > 0)
            <li class="aside">And ${Words.number(cut.unlisted())} more. <code>trialgate check --json</code></li>
          @endif
        </ul>
      </details>
    @endfor
  </div>
@endif
@for(String note : health.notes())
  <p class="caveat">${Passage.capitalised(note)}.</p>
@endfor
<div class="charts">
  @for(var table : health.figures())
    <div>
      <h3>${table.heading()}</h3>
      <table>
        <thead>
          <tr>
            @for(int column = 0; column < table.columns().size(); column++)
              <th scope="col" class="${table.isNumeric(column) ? "number" : null}">${Passage.labelOf(table.heading(column))}</th>
            @endfor
          </tr>
        </thead>
        <tbody>
          @for(int row = 0; row < table.rows().size(); row++)
            <tr>
              @for(int column = 0; column < table.columns().size(); column++)
                <td class="${table.isNumeric(column) ? "number" : null}">${table.text(row, column)}</td>
              @endfor
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endfor
</div>
