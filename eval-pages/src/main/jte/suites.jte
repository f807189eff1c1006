@import io.trialgate.domain.gate.ResultPhrases
@import io.trialgate.domain.value.Words
@param RunOverview page
!{boolean compared = page.run().baseline().isPresent();}
<section id="suites">
  <h2>Suites</h2>
  <table>
    <thead>
      <tr>
        <th scope="col">Suite</th>
        <th scope="col" class="number wide">Cases</th>
        <th scope="col" class="number">Passed</th>
        <th scope="col" class="rate">Pass rate <span class="bounds">(95%)</span></th>
        <th scope="col" class="plot wide"><span>0</span><span>100%</span></th>
        @if(compared)
          <th scope="col" class="number change">vs baseline <span class="bounds">(points)</span></th>
        @endif
      </tr>
    </thead>
    @for(var suite : page.run().outcome().suites())
      !{var breakdown = Breakdown.of(suite, RunOverview.MAX_PARTS); var remarks = ResultPhrases.remarks(page.run().outcome(), suite);}
      <tbody>
        <tr class="suite">
          <th scope="row"><a class="figure" href="${page.trialsOf(suite, "", "")}">${suite.name()}</a> <small>${Words.of(suite.kind())}</small></th>
          @template.figures(page, suite, "", suite.figures())
          @if(compared)
            <td class="number change"><a class="figure" href="${page.trialsOf(suite, "", "regressed")}">@template.bounded(ResultPhrases.difference(suite.baseline()))</a></td>
          @endif
        </tr>
        @if(!remarks.isEmpty())
          <tr><td class="remarks" colspan="6">${String.join(" · ", remarks)}</td></tr>
        @endif
        @for(var part : breakdown.parts())
          <tr class="part">
            <th scope="row"><small>${part.kind()}</small> <a class="figure" href="${page.trialsOf(suite, part.tag(), "")}">${part.name()}</a></th>
            @template.figures(page, suite, part.tag(), part.figures())
          </tr>
        @endfor
        @if(breakdown.omission().isPresent())
          <tr><td class="remarks" colspan="6">${breakdown.omission().get()}</td></tr>
        @endif
      </tbody>
    @endfor
  </table>
  @if(!page.charts().all.isEmpty())
    <div class="charts">
      @for(Chart chart : page.charts().all)
        @template.chart(chart)
      @endfor
    </div>
  @endif
</section>
