@import io.trialgate.domain.value.Words
@import io.trialgate.pages.Display
@import io.trialgate.support.page.Passage
@import java.util.List
@param io.trialgate.runtime.ReleaseEvent event
@param io.trialgate.runtime.Promotion promotion
@param PromotionPage.OtherRuns others
@param io.trialgate.pages.Links links
!{var json = promotion.toValue(); String run = promotion.run(); String production = json.get("production").text();}
<section class="lead">
  <h1 class="${PromotionsPage.tone(event.kind())}">${PromotionsPage.name(event.kind())}</h1>
  <p class="grounds"><bdi>${promotion.approver()}</bdi> approved this build of <a href="${links.eval(promotion.eval())}">${promotion.eval()}</a> on ${Display.time(promotion.at())}.</p>
  @for(var revocation : promotion.revocation().stream().toList())
    <p class="caveat">Revoked by <bdi>${revocation.by()}</bdi> on ${Display.time(revocation.at())}${revocation.reason().isEmpty() ? "." : ": " + revocation.reason()}</p>
  @endfor
  @for(var override : promotion.override().stream().toList())
    <p class="caveat">An override, until ${Display.time(override.expires())}: ${override.reason()}</p>
  @endfor
</section>
<dl class="lineage">
  <div><dt>Run</dt><dd>
    <p><a href="${links.run(run)}">${run}</a> <small>Its decision was ${json.get("decision").text()}</small></p>
    @for(var line : json.get("rules").items())<p>${line.text()}</p>@endfor
    @for(var note : json.get("notes").items())<p class="aside">Note: ${note.text()}</p>@endfor
  </dd></div>
  @if(!json.at("/override/set_aside").items().isEmpty())
    <div><dt>Set aside</dt><dd>@for(var obstacle : json.at("/override/set_aside").items())<p>${Passage.capitalised(obstacle.text())}</p>@endfor</dd></div>
  @endif
  @for(var fact : promotion.facts().lines().entrySet())
    <div><dt>${Passage.labelOf(fact.getKey())}</dt><dd>@for(var line : fact.getValue())<p>${Passage.capitalised(line)}</p>@endfor</dd></div>
  @endfor
  <div><dt>Against production</dt><dd>
    @if(production.isEmpty())
      <p>No promoted run was recorded to compare it with</p>
    @else
      <p>Production was <a href="${links.run(production)}">${production}</a>.@if(json.get("regressed").fields().isEmpty()) No case was found to have regressed.@endif</p>
      @for(var suite : json.get("regressed").fields().entrySet())
        @template.promotedcases(run, suite.getKey(), "regressed case", suite.getValue(), links.compare(List.of(production, run)), links)
      @endfor
    @endif
  </dd></div>
  <div><dt>Accepted</dt><dd>
    @for(var name : json.get("accepted_critical").items())<p><a href="${links.trials(run, "status", "failing")}">The critical failure of ${name.text()}</a></p>@endfor
    @for(var name : json.get("dropped_critical").items())<p>That the critical case ${name.text()} was dropped</p>@endfor
    @for(var suite : json.get("accepted").fields().entrySet())
      @if(suite.getValue().fields().isEmpty())
        <p>No failure in ${suite.getKey()}</p>
      @endif
      @for(var kind : suite.getValue().fields().entrySet())
        @template.promotedcases(run, suite.getKey(), kind.getKey() + " case", kind.getValue(), links.trials(run, "suite", suite.getKey(), "status", kind.getKey()), links)
      @endfor
    @endfor
  </dd></div>
  <div><dt>Other runs of the build</dt><dd>
    @for(var other : others.newest())
      <p><a href="${links.run(other.id())}">${other.id()}</a> @if(other.decision() == null)<span class="mark open">unreadable</span>@else<span class="mark ${Display.tone(other.decision())}">${Words.of(other.decision())}</span>@endif @if(other.criticalFailures() > 0)<small>${Words.count(other.criticalFailures(), "critical failure")}</small>@endif</p>
    @endfor
    <p>${others.note()}</p>
    @for(var failed : json.get("failed_runs").items())
      @if(!failed.get("dismissed").isMissing())
        <p class="aside">${failed.get("run").text()} was dismissed by ${failed.at("/dismissed/by").text()}: ${failed.at("/dismissed/reason").text()}</p>
      @endif
    @endfor
  </dd></div>
  <div><dt><a href="${links.run(run) + "#measured"}">Digests</a></dt><dd>
    @for(var digest : json.get("digests").fields().entrySet())
      <p class="digest"><small>${digest.getKey()}</small> <code>${digest.getValue().text()}</code></p>
    @endfor
    <p class="digest"><small>chain's head</small> <code>${promotion.head()}</code></p>
  </dd></div>
</dl>
