@import io.trialgate.support.page.Passage
@param java.util.List<Passage> passages
@param Previews previews
<dl>@for(Passage passage : passages)<div class="${passage.style()}"><dt>${passage.label()}</dt><dd tabindex="${passage.isLong() ? "0" : null}">@if(passage.attachment() != null)@template.attachment(passage.attachment(), passage.text(), previews)@else${passage.text()}@endif</dd></div>@endfor</dl>
