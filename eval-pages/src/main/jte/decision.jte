@import io.trialgate.pages.Advice
@import io.trialgate.support.page.Passage
@import io.trialgate.domain.gate.ResultPhrases
@import io.trialgate.domain.value.Words
@param RunOverview page
<section id="decision">
  <h1 class="${Display.tone(page.run().outcome().decision())}">${Passage.labelOf(Words.of(page.run().outcome().decision()))}</h1>
  <p class="grounds">${page.decisionSummary()}</p>
  @for(String caveat : RunSummary.caveats(page.run()))
    <p class="caveat">${caveat}</p>
  @endfor
  @for(String early : RunSummary.earlyStop(page.run()).stream().toList())
    <p class="caveat">${early}</p>
  @endfor
  <ul class="reasons">
    @for(var reason : RunSummary.reasons(page.run()))
      <li class="${Display.tone(reason.decision())}">
        <span class="mark">${ResultPhrases.mark(reason)}</span>
        <div>
          <p><a class="figure" href="${page.trialsOf(reason)}">${reason.text()}</a></p>
          @if(reason.cases().count() > 0)
            !{var ids = reason.cases().first().stream().limit(5).toList();}
            <p class="cases">
              <span>${reason.cases().count() == 1 ? "Case" : "Cases"}</span>
              @for(String id : ids)
                <a href="${page.links().caseOf(page.run().id(), reason.suite(), id)}">${id}</a>
              @endfor
              @if(reason.cases().count() > ids.size())
                <a href="${page.trialsOf(reason)}">${RunSummary.rest(reason.cases(), ids.size())}</a>
              @endif
            </p>
          @endif
        </div>
        @if(reason.measure() != null)
          @template.rule(RulePlot.of(reason.measure(), reason.topic()))
        @endif
      </li>
    @endfor
  </ul>
  @for(String note : page.run().notes())
    <p class="aside">Note: ${note}</p>
  @endfor
  @for(String next : Advice.next(page.run()).stream().toList())
    <p class="aside next">Next <code>${next}</code></p>
  @endfor
</section>
