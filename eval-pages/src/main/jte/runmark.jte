@import io.trialgate.domain.gate.Decision
@param Decision decision
@param boolean hollow
<g class="dot ${Display.tone(decision)}${hollow ? " hollow" : ""}">@if(decision == Decision.FAIL)<path class="cross" d="M0,-2.4 3.8,-6.2 6.2,-3.8 2.4,0 6.2,3.8 3.8,6.2 0,2.4 -3.8,6.2 -6.2,3.8 -2.4,0 -6.2,-3.8 -3.8,-6.2Z"/>@elseif(decision == Decision.INCONCLUSIVE)<path class="diamond" d="M0,-6 6,0 0,6 -6,0Z"/>@else<circle r="4"/>@endif</g>
