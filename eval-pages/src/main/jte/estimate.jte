@param io.trialgate.domain.results.Estimate estimate
@param Scale scale
@param int y
@if(estimate.low() != null && estimate.high() != null)
  <line class="interval" x1="${scale.at(estimate.low())}" x2="${scale.at(estimate.high())}" y1="${y}" y2="${y}"/>
@endif
<circle class="value" cx="${scale.at(estimate.value())}" cy="${y}" r="4.5"/>
