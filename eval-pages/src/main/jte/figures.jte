@import io.trialgate.domain.gate.ResultPhrases
@import io.trialgate.domain.value.Words
@param RunOverview page
@param io.trialgate.domain.results.SuiteResult suite
@param String tag
@param io.trialgate.domain.results.Figures figures
<td class="number wide">${Words.number(figures.cases())}</td>
<td class="number"><a class="figure" href="${page.trialsOf(suite, tag, "passed")}">${ResultPhrases.passed(page.run().outcome(), figures)}</a></td>
<td class="rate"><a class="figure" href="${page.trialsOf(suite, tag, "failing")}">@template.bounded(RunSummary.passRate(figures))</a></td>
<td class="plot wide">
  @if(figures.metric("pass_rate").isPresent())
    <svg aria-hidden="true">
      <line class="axis" x1="0" x2="100%" y1="7" y2="7"/>
      @template.estimate(figures.metric("pass_rate").get(), Scale.SHARE, 7)
    </svg>
  @endif
</td>
