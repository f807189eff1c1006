@param io.trialgate.domain.RunDetails details
<p class="details">@for(String phrase : details.phrases())<bdi>${io.trialgate.domain.value.Words.shorten(phrase, 200)}</bdi> @endfor</p>
