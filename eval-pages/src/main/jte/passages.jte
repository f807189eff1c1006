@import io.trialgate.support.page.Passage
@param java.util.List<Passage> passages
@param Previews previews
@param String anchors = ""
<dl>@for(Passage passage : passages)@template.passage(passage, previews, passage.call() > 0 && !anchors.isEmpty() ? anchors + passage.call() : null)@endfor</dl>
