@param RegressedCase each
@param Previews previews
@template.passages(each.question(), previews)
<div class="sides">
  <div><h3>Baseline <small>${each.before().tally()}</small></h3>@template.passages(each.before().passages(), previews)</div>
  <div><h3>This run <small>${each.after().tally()}</small></h3>@template.passages(each.after().passages(), previews)</div>
</div>
