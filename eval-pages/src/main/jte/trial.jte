@import io.trialgate.domain.value.Words
@param TrialRow row
@param Previews previews
!{var key = row.pick().key();}
<details id="${row.anchor()}" data-marks="${row.marks()}" data-suite="${key.suite()}">
<summary><span class="mark ${row.tone()}">${Words.of(row.status()).replace('_', ' ')}</span> <span class="case"><small>${key.suite()}/</small>${key.id()}@if(key.trial() > 1)<small>, trial ${key.trial()}</small>@endif</span> <span class="gist">@if(row.isCritical())<b>critical</b> @endif@if(row.pick().regressed())<b>regressed</b> @endif${row.excerpt()}</span></summary>
<div class="body">
@template.trialbody(row.body(), previews, "call-" + row.pick().position() + "-")
<p class="aside">@for(String tag : row.label().tags())<span class="tag">${tag}</span> @endfor${row.effort()}</p>
</div>
</details>
