@import io.trialgate.domain.value.Words
@import io.trialgate.support.page.Passage
@param HistoryEntry step
@param HistoryView view
!{var run = step.run(); var links = view.links(); var decision = run.outcome().decision(); var changes = step.changes();}
<li id="run-${step.number()}">
  @if(view.isServed())
    <input type="checkbox" form="ticked" name="run" value="${run.id()}" aria-label="Tick run ${step.number()}">
  @endif
  <a class="step" href="#run-${step.number()}">
    <span class="number">${step.number()}</span>
    <span><span class="mark ${Display.tone(decision)}">${Words.of(decision)}</span> <small>${step.remark()}</small></span>
    <span class="what"><bdi class="case">${Words.shorten(run.details().name().orElse(run.id()), 200)}</bdi> <span class="gist">${String.join(" · ", changes)}</span></span>
    <span class="release">@for(var release : run.release().stream().toList())<b class="${HistoryView.tone(release)}">${Passage.labelOf(Words.of(release))}</b>@endfor</span>
  </a>
  <dl class="body">
    @if(!step.reasons().isEmpty())
      <div class="${Display.tone(decision)}"><dt>Why</dt><dd>@for(var reason : step.reasons())<p>${reason.text()}@if(reason.cases().count() > 0) <span class="cases">@for(String id : reason.cases().first().stream().limit(5).toList())<a href="${links.caseOf(run.id(), reason.suite(), id)}">${id}</a> @endfor<span>${RunSummary.rest(reason.cases(), Math.min(5, reason.cases().first().size()))}</span></span>@endif</p>@endfor</dd></div>
    @endif
    <div><dt>Changed</dt><dd>@if(step.isFirst())No earlier run is shown@elseif(changes.isEmpty())Nothing that the manifest records@endif@for(String change : changes)<p>${change}</p>@endfor</dd></div>
    <div><dt>Commit</dt><dd>@if(run.details().commit().isPresent())<code>${run.details().commit().get()}</code>@else Not known@endif@template.details(run.details())</dd></div>
    <div><dt>Run</dt><dd><a href="${links.run(run.id())}">${run.id()}</a> <small>${Display.time(run.started())}</small></dd></div>
    @if(!run.events().isEmpty())
      <div><dt>Release</dt><dd>@for(var event : run.events())<p><a href="${links.promotion(event.promotion())}">@if(run.isLatest(event))<b class="${HistoryView.tone(event.kind())}">${Passage.labelOf(Words.of(event.kind()))}</b>@else Was ${Words.of(event.kind())}@endif</a>${event.by().isEmpty() ? "" : " by " + event.by()}${event.remark().isEmpty() ? "" : ": " + event.remark()} <small>${Display.time(event.at())}</small></p>@endfor</dd></div>
    @endif
    <div><dt>Next</dt><dd class="onward">
      @if(view.isServed())
        <a href="${links.run(run.id())}">Open the run</a>
        @if(run.outcome().suites().stream().anyMatch(suite -> suite.failing().count() > 0))<a href="${links.trials(run.id(), "status", "failing")}">Failing trials</a>@endif
        @if(run.outcome().suites().stream().anyMatch(suite -> suite.baseline() != null && suite.baseline().regressed().count() > 0))<a href="${links.trials(run.id(), "status", "regressed")}">Regressed cases</a>@endif
        @if(!step.isFirst())<a href="${links.compare(java.util.List.of(step.previous().id(), run.id()))}">Compare with the run before</a>@endif
      @else
        @for(String command : step.commands())<code>${command}</code>@endfor
      @endif
    </dd></div>
  </dl>
</li>
