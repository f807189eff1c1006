@import io.trialgate.pages.Display
@param io.trialgate.runtime.ListedTrial listed
!{var trial = listed.trial(); boolean critical = new io.trialgate.domain.CaseResult(trial.label(), java.util.List.of(trial.trial())).hasCriticalFailure();}
<span class="mark ${Display.tone(trial.status())}">${Display.status(trial.status())}</span>
<span class="case"><small>${trial.suite()}/</small>${trial.label().id()}@if(trial.trial().number() > 1)<small>, trial ${trial.trial().number()}</small>@endif</span>
<span class="gist">@if(critical)<b>critical</b> @endif@if(listed.regressed())<b>regressed</b> @endif${Display.excerpt(trial)}</span>
