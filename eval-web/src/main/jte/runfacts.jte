@import io.trialgate.domain.value.Words
@import io.trialgate.pages.RunSummary
@param io.trialgate.runtime.Run run
@param gg.jte.Content more
<p class="facts">
  @for(String tag : RunRow.tags(run))
    <span class="tag">${tag}</span>
  @endfor
  @for(String phrase : run.details().phrases())
    <bdi>${Words.shorten(phrase, 200)}</bdi>
  @endfor
  <time datetime="${run.started().toString()}">${io.trialgate.pages.Display.time(run.started())}</time>
  ${more}
</p>
@if(!run.hasEnded())
  !{long done = RunRow.done(run.outcome()); long all = RunSummary.trials(run.outcome());}
  <p class="going">In progress, unless its process has died: ${Words.number(done)} of ${Words.count(all, "trial")} have run. This page updates by itself.<progress value="${done}" max="${all}"></progress></p>
@endif
