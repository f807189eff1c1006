@import io.trialgate.domain.value.Words
@import io.trialgate.support.page.Passage
@param TrialsPage page
@param Request request
@param io.trialgate.runtime.Run run
@param io.trialgate.runtime.TrialMatches matches
!{var links = request.links(); var rows = matches.page().items(); var tags = TrialsPage.tags(run, request.get("tag"));}
<div>@template.runfacts(run, @``)</div>
<section id="listed">
  <form class="filters" role="search">
    <input type="search" name="q" value="${request.get("q")}" aria-label="Search trials" placeholder="Search ids, inputs, outputs and reasons">
    <input type="hidden" name="status" value="${request.get("status")}">
    <input type="hidden" name="case" value="${request.get("case")}">
    <select name="suite" aria-label="Suite" hidden="${run.outcome().suites().size() < 2}">
      <option value="">Any suite</option>
      @for(var suite : run.outcome().suites())
        <option value="${suite.name()}" selected="${suite.name().equals(request.get("suite"))}">${suite.name()}</option>
      @endfor
    </select>
    <select name="tag" aria-label="Tag" hidden="${tags.isEmpty()}">
      <option value="">Any tag</option>
      @for(String tag : tags)
        <option value="${tag}" selected="${tag.equals(request.get("tag"))}">${tag}</option>
      @endfor
    </select>
    <button>Search</button>
  </form>
  <p class="choices">
    @for(StatusFilter filter : StatusFilter.ALL)
      !{boolean chosen = filter.word().equals(request.get("status"));}
      @if(chosen || filter.isWorthOffering(matches))
        <a href="${request.queryWith("status", filter.word())}" aria-current="${chosen ? "true" : null}">${Passage.capitalised(filter.title())} <small>${Words.number(filter.count().applyAsLong(matches))}</small></a>
      @endif
    @endfor
    @if(!request.get("case").isEmpty())
      <span>Only case <bdi class="case">${request.get("case")}</bdi> · <a href="${request.queryWith("case", "")}">Every case</a></span>
    @endif
  </p>
  <div>
    @if(matches.unmarkedRegressions() > 0)
      <p class="caveat">${Words.count(matches.unmarkedRegressions(), "regressed case")} cannot be marked here, since the baseline is a file, is gone or has changed.</p>
    @endif
    @if(matches.unsearched() > 0)
      <p class="going searching">Searching: ${Words.count(matches.unsearched(), "trial")} to go. <a href="${request.queryWith("page", request.get("page"))}">Go on</a></p>
    @endif
  </div>
  <div class="rows">
    @for(var row : rows)
      !{var trial = row.trial(); var id = trial.label().id(); var address = links.trial(run.id(), trial.suite(), id, trial.trial().number());}
      @if(row.regressed() && trial.status() != io.trialgate.domain.Status.PASSED)
        <details id="${trial.name()}" open="${rows.size() == 1}">
          <summary>@template.listed(row)</summary>
          <div class="body">
            ${page.bothOutputs(run, trial)}
            <p class="aside"><a href="${address}">The whole trial</a> <a href="${links.caseHistory(run.manifest().eval(), trial.suite(), id)}">This case in other runs</a></p>
          </div>
        </details>
      @else
        <a href="${address}">@template.listed(row)</a>
      @endif
    @endfor
  </div>
  @if(rows.isEmpty())
    <p class="nothing">No trial ${matches.page().total() == 0 ? "matches" : "is on this page"}. <a href="${links.trials(run.id())}">All trials</a></p>
  @endif
  ${new Pager(matches.page(), request, "").links()}
</section>
