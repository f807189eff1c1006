@param Failure failure
@param io.trialgate.pages.Links links
<section class="lead">
  <h1>${failure.heading()}</h1>
  <p class="grounds">${io.trialgate.support.page.Passage.capitalised(failure.message())}</p>
  <p class="aside"><a href="${links.evals()}">All evals</a></p>
</section>
