@import io.trialgate.domain.value.Words
@param CaseGrid grid
@param java.util.List<Variant> variants
@param Links links
@param gg.jte.Content above
@param gg.jte.Content below
<section id="cases">
  <h2>Cases</h2>
  <p class="aside">A cell opens its output and its grades, and a case's name opens those of every variant. Of several trials, the worst is shown.</p>
  ${above}
  <div class="scroller">
    <table id="grid" class="${variants.size() > 8 ? "many" : null}">
      <thead>
        <tr>
          <th scope="col">Case</th>
          @for(Variant variant : variants)
            <th scope="col" title="${variant.label()}">@template.badge(variant)<bdi class="wide">${Words.shorten(variant.label(), 40)}</bdi></th>
          @endfor
        </tr>
      </thead>
      @for(CaseGroup group : grid.groups())
        @if(!group.shown().isEmpty())
          <tbody>
            <tr class="group"><th scope="rowgroup" colspan="${variants.size() + 1}"><span>${group.kind().title} <small>${Words.count(group.count(), "case")}</small></span></th></tr>
            @for(var row : grid.rows(group))
              @template.gridrow(row, grid.previews(), links)
            @endfor
          </tbody>
        @endif
      @endfor
    </table>
  </div>
  ${below}
</section>
