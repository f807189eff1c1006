@import io.trialgate.support.page.Passage
@param java.util.List<Passage> question
@param java.util.List<Passage> before
@param java.util.List<Passage> after
@param Previews previews
@template.passages(question, previews)
<div class="sides">
  <div><h3>Baseline</h3>@template.passages(before, previews)</div>
  <div><h3>This run</h3>@template.passages(after, previews)</div>
</div>
