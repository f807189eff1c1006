@import io.trialgate.domain.value.Words
@param Pager pager
@if(pager.page().number() > 1 || pager.page().hasNext())
  <nav class="pager" aria-label="Pages">
    <a href="${pager.previous()}" rel="prev">← Previous</a>
    <span>Page ${Words.number(pager.page().number())} of ${Words.number(pager.page().pages())}</span>
    <a href="${pager.next()}" rel="next">Next →</a>
  </nav>
@endif
