@param TrialBody body
@param Previews previews
@param String anchors
@template.passages(body.summary(), previews, anchors)
@if(!body.timeline().isEmpty())
<details class="timeline" open><summary>${body.title()}</summary>@template.passages(body.timeline(), previews, anchors)</details>
@endif
