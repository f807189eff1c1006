@import io.trialgate.domain.value.Words
@param RunPage page
<section id="regressions">
  <h2>Regressions</h2>
  <p class="aside">
    ${Words.count(page.regressed(), "case")} did worse than in the baseline.
    @if(page.regressed() > page.regressions().size())
      The first ${page.regressions().size()} by id are here.
    @endif
  </p>
  <div class="rows" data-page="6">
    @for(RegressedCase each : page.regressions())
      <details open="${each == page.regressions().get(0)}">
        <summary><span class="case"><small>${each.suite()}/</small>${each.id()}</span><span class="gist">${each.excerpt()}</span></summary>
        <div class="body">
          @template.regressed(each, page.previews())
        </div>
      </details>
    @endfor
  </div>
  <button type="button" hidden></button>
</section>
