@import io.trialgate.support.page.Passage
@param java.util.List<Passage> passages
<dl>@for(Passage passage : passages)<div class="${passage.style()}"><dt>${passage.label()}</dt><dd tabindex="${passage.isLong() ? "0" : null}">${passage.text()}</dd></div>@endfor</dl>
