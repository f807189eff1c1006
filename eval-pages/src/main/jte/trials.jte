@import io.trialgate.domain.value.Words
@param TrialTable table
@param java.util.List<io.trialgate.domain.results.SuiteResult> suites
@param String run
@param Previews previews
<section id="trials">
  <h2>Trials</h2>
  @if(!table.leftOut().isEmpty())
    <p class="aside" id="left-out">
      This page keeps the ${Words.number(table.rows().size())} most important of ${Words.count(table.total(), "trial")}, and searches only those.
      Left out: ${table.leftOut()}. For all of them: <code>trialgate report ${run} -o trials.csv</code>
    </p>
  @endif
  @if(table.regressed() > 0)
    <p class="aside" id="regressions">
      <a href="#regressions">${Words.count(table.regressed(), "case")} did worse than in the baseline.</a>
      @if(table.regressedShown() < table.regressed())
        Only ${Words.number(table.regressedShown())} of them are marked on this page.
      @endif
      The first failing trial of each stands beside one that passed then.
    </p>
  @endif
  <div class="filters" role="search" hidden>
    <input type="search" id="search" aria-label="Search trials" aria-keyshortcuts="/" placeholder="Search ids, inputs, outputs and reasons">
    <select id="status" aria-label="Status">
      <option value="">Any status</option>
      @for(String mark : table.marks())
        <option value="${mark}">${TrialTable.menuName(mark)}</option>
      @endfor
    </select>
    <select id="suite" aria-label="Suite" hidden="${suites.size() < 2}">
      <option value="">Any suite</option>
      @for(var suite : suites)
        <option value="${suite.name()}">${suite.name()}</option>
      @endfor
    </select>
    <select id="tag" aria-label="Tag" hidden="${table.tags().isEmpty()}">
      <option value="">Any tag</option>
      @for(String tag : table.tags())
        <option value="${tag}">${tag}</option>
      @endfor
    </select>
    <output id="count"></output>
  </div>
  <div class="rows" data-page="25">
    @for(TrialRow row : table.rows())
      @template.trial(row, table.baseline(), previews)
    @endfor
  </div>
  <button type="button" hidden></button>
</section>
