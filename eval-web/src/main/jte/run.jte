@param RunPage page
@param io.trialgate.runtime.Run run
@param io.trialgate.pages.Links links
@template.runfacts(run = run, more = @`
  @for(String baseline : run.baseline().filter(page::isStored).stream().toList())
    <a href="${links.run(baseline)}">Baseline</a>
    <a href="${links.compare(java.util.List.of(baseline, run.id()))}">Side by side</a>
    <a href="${links.trials(run.id(), "status", "regressed")}">Regressions</a>
  @endfor
  @for(String source : run.regradeOf().filter(page::isStored).stream().toList())
    <a href="${links.run(source)}">Source of its evidence</a>
  @endfor
  @for(var event : page.releases(run))
    <a href="${event.promotion().isPresent() ? links.promotion(event.number()) : links.promotions()}">${RunPage.name(event)}</a>
  @endfor
`)
@for(String damage : page.chainDamage())
  <p class="caveat">${damage}</p>
@endfor
${page.overview(run, links).sections()}
