@import io.trialgate.domain.value.Words
@import io.trialgate.pages.Display
@param CaseHistoryPage.Model page
@param io.trialgate.pages.Links links
<section class="lead">
  <h1><small>${page.suite()}/</small><bdi>${page.id()}</bdi></h1>
  <p class="grounds">${page.summary()}</p>
  @for(var damaged : page.damaged())
    <p class="caveat">Run ${damaged.id()} is not shown: ${damaged.cause()}.</p>
  @endfor
  @for(var trial : page.steps().stream().flatMap(step -> step.trials().stream()).limit(1).toList())
    <div class="body question">${new io.trialgate.pages.TrialHtml(attachment -> null).passages(io.trialgate.pages.Passages.question(trial))}</div>
  @endfor
</section>
<ol class="events">
  @for(CaseHistoryRow step : page.steps())
    !{var run = step.run(); var trial = step.representativeTrial().orElse(null);}
    <li>
      @if(trial == null)
        <small>Not in this run</small>
      @else
        <span><a class="mark ${Display.tone(trial.status())}" href="${links.trial(run.id(), page.suite(), page.id(), trial.trial().number())}">${Display.status(trial.status())}</a>@if(step.trials().size() > 1) <a class="aside" href="${links.caseOf(run.id(), page.suite(), page.id())}">${step.passed()} of ${step.trials().size()} passed</a>@endif</span>
      @endif
      <div>
        <p><a href="${links.run(run.id())}"><bdi>${Words.shorten(run.details().name().orElse(run.id()), 200)}</bdi></a> @for(String change : step.changes())<b class="tag">${change}</b> @endfor</p>
        @if(trial != null)
          <a class="gist" href="${links.trial(run.id(), page.suite(), page.id(), trial.trial().number())}">${step.excerpt()}</a>
        @endif
      </div>
      <small>${Display.time(run.started())}@for(String commit : run.details().shortCommit().stream().toList())<br>commit ${commit}@endfor</small>
    </li>
  @endfor
</ol>
${page.pager().links()}
