@import io.trialgate.pages.Advice
@import io.trialgate.support.page.Passage
@import io.trialgate.domain.gate.ResultPhrases
@import io.trialgate.domain.value.Words
@param RunPage page
<section id="decision">
  <h1 class="${RunPage.tone(page.run().outcome().decision())}">${Passage.capitalised(Words.of(page.run().outcome().decision()))}</h1>
  <p class="grounds">${page.decisionSummary()}</p>
  @for(String caveat : RunSummary.caveats(page.run()))
    <p class="caveat">${caveat}</p>
  @endfor
  @for(String early : RunSummary.earlyStop(page.run()).stream().toList())
    <p class="caveat">${early}</p>
  @endfor
  <ul class="reasons">
    @for(var reason : RunSummary.reasons(page.run()))
      <li class="${RunPage.tone(reason.decision())}">
        <span class="mark">${ResultPhrases.mark(reason)}</span>
        <div>
          <p>${reason.text()}</p>
          @if(reason.cases().count() > 0)
            !{var ids = reason.cases().first().stream().limit(5).toList();}
            <p class="cases">
              <span>${reason.cases().count() == 1 ? "Case" : "Cases"}</span>
              @for(String id : ids)
                !{var row = page.table().find(reason.suite(), id);}
                <a href="${row.map(found -> "#" + found.anchor()).orElse(null)}">${id}</a>
              @endfor
              <span>${RunSummary.rest(reason.cases(), ids.size())}</span>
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
