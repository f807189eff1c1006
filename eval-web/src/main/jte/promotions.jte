@import io.trialgate.pages.Display
@import io.trialgate.runtime.ReleaseEvent
@param io.trialgate.runtime.Page<ReleaseEvent> page
@param Pager pager
@param io.trialgate.pages.Links links
<section class="lead">
  <h1>Promotions</h1>
  @if(page.total() == 0)
    <p class="grounds">No build has been promoted.</p>
    <p class="aside next">To approve one <code>trialgate promote RUN --approver NAME</code></p>
  @else
    <p class="grounds">Who approved which build, and whether that still holds.</p>
  @endif
</section>
<ol class="events">
  @for(ReleaseEvent event : page.items())
    <li>
      <span class="mark ${PromotionsPage.tone(event.kind())}">${PromotionsPage.name(event.kind())}</span>
      <div>
        <p><a href="${event.promotion().isPresent() ? links.promotion(event.number()) : links.run(event.run())}"><bdi>${event.eval()}</bdi>, run ${event.run()}</a></p>
        <p class="aside">${PromotionsPage.describe(event)}</p>
      </div>
      <small>${Display.time(event.at())}</small>
    </li>
  @endfor
</ol>
${pager.links()}
