@import io.trialgate.domain.value.Words
@param io.trialgate.runtime.Run run
@param io.trialgate.runtime.Reviews.Progress progress
@param String visit
@param io.trialgate.pages.Links links
<section class="lead">
  <h1>Review</h1>
  <p class="grounds" id="standing">${Words.number(progress.waiting())} waiting, ${Words.number(progress.disputed())} disputed, ${Words.number(progress.settled())} settled@if(progress.sampled() > 0); ${Words.number(progress.sampled())} labelled in samples@endif</p>
  @if(run.hasNewerReviews())
    <p class="aside">The decision counts the newest labels after <code>trialgate gate ${run.id()}</code>.</p>
  @endif
</section>
<form class="review" action="${links.review(run.id()) + "/trials"}">
  <input type="hidden" name="visit" value="${visit}">
  <label class="name">Your name <input name="reviewer" required maxlength="100" autocomplete="name"></label>
  <fieldset>
    <legend>What to review</legend>
    <label><input type="radio" name="what" value="waiting" checked> <span>Trials that need a person <small>Your earlier labels are there too, to change.</small></span></label>
    <label><input type="radio" name="what" value="disputes" disabled="${progress.disputed() == 0}"> <span>Disputes <small>Adjudicate where other people disagree.</small></span></label>
    <label><input type="radio" name="what" value="sample"> <span>A sample of <input type="number" name="sample" value="50" min="1" aria-label="Size of the sample"> of each judge's trials <small>It measures the judge, and changes no grade.</small></span></label>
  </fieldset>
  <button>Start</button>
  <p class="aside">Label before you read <a href="${links.run(run.id())}">the run</a>, whose pages show verdicts. Holdout and restricted cases are left out.</p>
</form>
