@import io.trialgate.domain.gate.Decision
@import io.trialgate.domain.value.Words
@import io.trialgate.ports.Timeline
@import io.trialgate.support.page.Passage
@param HistoryView view
!{var steps = view.steps(); var newest = steps.get(steps.size() - 1); var decision = newest.run().outcome().decision();}
<section id="history" class="lead">
  <h1>${view.history().eval()}</h1>
  <p class="grounds">@if(view.firstNumber() == 1)${Words.count(steps.size(), "run")}@else Runs ${Words.number(view.firstNumber())} to ${Words.number(newest.number())}@endif. The decision of run ${Words.number(newest.number())} is <b class="${Display.tone(decision)}">${Words.of(decision)}</b>.</p>
  @for(String omission : view.history().omissions())
    <p class="caveat">${Passage.capitalised(omission)}.</p>
  @endfor
  <ul class="legend aside">
    @for(Decision each : java.util.List.of(Decision.PASS, Decision.FAIL, Decision.INCONCLUSIVE))
      <li><svg viewBox="-7 -7 14 14" aria-hidden="true">@template.runmark(each, false)</svg> ${Words.of(each)}</li>
    @endfor
    <li><svg viewBox="-7 -7 14 14" aria-hidden="true">@template.runmark(Decision.UNGATED, true)</svg> hollow if early or unfinished</li>
    <li><svg viewBox="-7 -7 14 14" aria-hidden="true"><path class="threshold" d="M-8,0H8"/></svg> threshold</li>
    @for(var kind : Timeline.Event.Kind.values())
      <li><b class="${HistoryView.tone(kind)}">${HistoryView.sign(kind)}</b> ${Words.of(kind)}</li>
    @endfor
    <li><b>D</b> dataset changed</li>
    <li><b>E</b> evaluator changed, so the line breaks</li>
    <li><b>G</b> gate changed</li>
    <li>Bars are 95% intervals. Click a run to see why.</li>
  </ul>
</section>
@for(String suite : Trend.suites(steps))
  <section>
    <h2>${suite}</h2>
    <div class="trends">
      @for(Trend trend : Trend.of(suite, steps))
        @template.trend(trend)
      @endfor
    </div>
  </section>
@endfor
<section id="runs">
  <h2>Runs</h2>
  <ol class="steps">
    @for(int i = steps.size() - 1; i >= 0; i--)
      @template.historystep(steps.get(i), view)
    @endfor
  </ol>
  @if(view.isServed())
    <form id="ticked" action="${view.links().compare(java.util.List.of())}"><button>Compare the ticked runs</button></form>
  @endif
</section>
