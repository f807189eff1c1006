@param CostPlot plot
<h2>Pass rate against ${plot.measure.noun}</h2>
<p class="aside">${plot.caption()}</p>
<svg class="costs" role="group" aria-label="Each variant's pass rate against its ${plot.measure.noun}">
  @for(double tick : plot.up.ticks())
    <line class="grid" x1="0" x2="100%" y1="${plot.up.fromTop(tick)}%" y2="${plot.up.fromTop(tick)}%"/>
    <text x="-10" y="${plot.up.fromTop(tick)}%" dy="4" text-anchor="end">${Scale.plain(100 * tick)}%</text>
  @endfor
  @for(double tick : plot.across.ticks())
    <line class="grid" x1="${plot.across.at(tick)}" x2="${plot.across.at(tick)}" y1="0" y2="100%"/>
    <text x="${plot.across.at(tick)}" y="100%" dy="22" text-anchor="middle">${plot.tick(tick)}</text>
  @endfor
  <text class="strong" x="50%" y="100%" dy="42" text-anchor="middle">${plot.axis()}</text>
  !{var marks = plot.marks();}
  @for(var mark : marks)
    !{var point = mark.point();}
    <line class="interval ${point.variant().tone()}" x1="${point.x()}%" x2="${point.x()}%" y1="${point.top()}%" y2="${point.bottom()}%"/>
  @endfor
  @for(var mark : marks)
    <svg class="${mark.point().variant().tone()}" x="${mark.point().x()}%" y="${mark.point().y()}%" role="img">
      <title>${mark.point().description()}</title>
      <circle cx="${mark.shift()}" r="9"/>
      <text class="numeral" x="${mark.shift()}" y="4" text-anchor="middle">${mark.point().variant().number()}</text>
      <text class="name wide" x="${mark.shift() + (mark.nameOnTheLeft() ? -14 : 14)}" y="4" text-anchor="${mark.nameOnTheLeft() ? "end" : "start"}">${mark.name()}</text>
    </svg>
  @endfor
</svg>
