@import io.trialgate.domain.value.Words
@param TrialRow row
@param BaselineTrials baseline
@param Previews previews
!{var key = row.pick().key();}
<details id="${row.anchor()}" data-marks="${row.marks()}" data-suite="${key.suite()}">
<summary><span class="mark ${row.tone()}">${Words.of(row.status()).replace('_', ' ')}</span> <span class="case"><small>${key.suite()}/</small>${key.id()}@if(key.trial() > 1)<small>, trial ${key.trial()}</small>@endif</span> <span class="gist">@if(row.isCritical())<b>critical</b> @endif@if(row.pick().regressed())<b>regressed</b> @endif${row.excerpt()}</span></summary>
<div class="body">
@if(row.pick().isFirstRegressedTrial())
!{var before = baseline.of(row);}
@template.passages(row.body().question(), previews)
<div class="sides">
<div><h3>Baseline</h3>@if(before.isPresent())@template.trialbody(before.get().body().withoutQuestion(), previews, "baseline-" + row.pick().position() + "-")@else<p class="aside">${baseline.whyMissing(row)}</p>@endif</div>
<div><h3>This run</h3>@template.trialbody(row.body().withoutQuestion(), previews, "call-" + row.pick().position() + "-")</div>
</div>
@else
@template.trialbody(row.body(), previews, "call-" + row.pick().position() + "-")
@endif
<p class="aside">@for(String tag : row.label().tags())<span class="tag">${tag}</span> @endfor${row.effort()}</p>
</div>
</details>
