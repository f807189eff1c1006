@import io.trialgate.domain.value.Words
@import io.trialgate.pages.Display
@import io.trialgate.pages.TrialHtml
@param TrialPage page
@param TrialHtml text
@param io.trialgate.runtime.Neighbours failing
!{var trial = page.trial(); var run = page.run(); var baseline = page.baseline().orElse(null);}
<section class="lead">
  <p class="case"><small>${trial.suite()}/</small><bdi>${trial.label().id()}</bdi>@if(page.detail().trials().size() > 1)<small>, trial ${trial.trial().number()} of ${page.detail().trials().size()}</small>@endif</p>
  <h1 class="${Display.tone(trial.status())}">${TrialPage.verdict(trial)}</h1>
  @if(!trial.cause().isEmpty())
    <p class="grounds">${Words.shorten(trial.cause(), 240)}</p>
  @endif
  <p class="aside">
    @if(trial.label().critical() || !trial.trial().violations().isEmpty())<span class="tag">critical</span>@endif
    @if(page.detail().regressed())<span class="tag">regressed</span>@endif
    @for(String tag : trial.label().tags())
      <a class="tag" href="${page.links().trials(run.id(), "tag", tag)}">${tag}</a>
    @endfor
    ${io.trialgate.pages.Measurements.effort(trial.trial())}
  </p>
  <div class="ways">
    @if(page.detail().trials().size() > 1)
      <nav class="siblings" aria-label="This case's trials">
        @for(var each : page.detail().trials())
          <a class="${Display.tone(each.status())}" href="${page.address(run.id(), each)}" aria-current="${each == trial ? "page" : null}">${each.trial().number()} <span class="mark">${TrialPage.verdict(each)}</span></a>
        @endfor
      </nav>
    @endif
    <p><a href="${page.links().caseHistory(run.manifest().eval(), trial.suite(), trial.label().id())}">This case across runs</a></p>
    <p class="steps">
      <a rel="prev" href="${page.address(failing.previous())}">← Previous failing</a>
      <a rel="next" href="${page.address(failing.next())}">Next failing →</a>
    </p>
  </div>
</section>
<section id="grades" class="part-of-trial">
  <h2>Grades</h2>
  <div class="body">${text.findings(trial)}</div>
</section>
<section id="exchange" class="part-of-trial">
  <h2>Input and output</h2>
  <div class="body">
    ${text.question(trial)}
    @if(baseline == null)
      ${text.answer(trial)}
    @else
      <div class="sides">
        <div>
          <h3>Baseline <small><a href="${page.address(run.baseline().orElseThrow(), baseline)}">@if(page.detail().baseline().size() > 1)${page.passedInBaseline()} of ${page.detail().baseline().size()} passed; trial ${baseline.trial().number()} shown@else${TrialPage.verdict(baseline)}@endif</a></small></h3>
          ${new TrialHtml(attachment -> null).answer(baseline)}
        </div>
        <div><h3>This run <small>${TrialPage.verdict(trial)}</small></h3>${text.answer(trial)}</div>
      </div>
    @endif
  </div>
</section>
<section id="timeline" class="part-of-trial">
  <h2>Timeline</h2>
  <div class="body">${text.timeline(trial)}</div>
</section>
<section id="background" class="part-of-trial">
  <h2>Also recorded</h2>
  <div class="body">${text.background(trial)}</div>
</section>
