@import io.trialgate.domain.value.Words
@import io.trialgate.pages.Display
@import io.trialgate.pages.RunSummary
@import io.trialgate.runtime.History
@param History.Entry entry
@param io.trialgate.pages.Links links
@if(entry instanceof History.Listed listed)
  !{var run = listed.run(); var outcome = run.outcome(); var tone = run.hasEnded() ? Display.tone(run.decision()) : "first";}
  <span class="mark ${tone}${run.hasEnded() ? "" : " going"}">${run.hasEnded() ? Words.of(run.decision()) : "not ended"}</span>
  <div class="what">
    <a href="${links.run(run.id())}"><bdi>${Words.shorten(run.details().name().orElse(run.id()), 120)}</bdi></a>
    @if(listed.promoted())<span class="tag">promoted</span>@endif
    @for(String tag : RunRow.tags(run))<span class="tag">${tag}</span>@endfor
    <p class="details"><bdi>${Display.time(run.started())}</bdi> @for(String phrase : run.details().phrases().stream().skip(run.details().name().isPresent() ? 1 : 0).toList())<bdi>${Words.shorten(phrase, 80)}</bdi> @endfor</p>
  </div>
  <a class="number figure" href="${links.trials(run.id())}">${Words.number(RunSummary.passed(outcome))}/${Words.number(RunSummary.trials(outcome))}</a>
  <svg class="wide ${tone}" aria-hidden="true"><rect width="${RunRow.passedWidth(outcome)}" height="100%"/></svg>
@elseif(entry instanceof History.Damaged damaged)
  <span class="mark open">damaged</span>
  <div class="what">${damaged.id()}<p class="details">${damaged.cause()}</p></div>
@endif
