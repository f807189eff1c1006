@param RulePlot plot
!{var scale = plot.scale(); var seen = plot.measure().observed(); var limit = plot.measure().threshold();}
<svg class="rule" role="img" aria-label="${plot.description()}">
  <title>${plot.description()}</title>
  <rect class="allowed" x="${plot.allowedFrom()}" y="18" width="${plot.allowedWidth()}" height="28"/>
  <line class="axis" x1="0" x2="100%" y1="46" y2="46"/>
  @for(double tick : scale.ticks())
    <line class="axis" x1="${scale.at(tick)}" x2="${scale.at(tick)}" y1="46" y2="50"/>
    <text x="${scale.at(tick)}" y="63" text-anchor="middle">${plot.tick(tick)}</text>
  @endfor
  <line class="limit" x1="${scale.at(limit)}" x2="${scale.at(limit)}" y1="15" y2="46"/>
  <text class="strong" x="${scale.at(limit)}" y="10" text-anchor="${scale.anchor(limit)}">${plot.threshold()}</text>
  @template.estimate(seen, scale, 32)
</svg>
