@param Chart chart
<figure>
  <figcaption><h3>${chart.title()}</h3>${chart.caption()}</figcaption>
  <svg class="chart" role="img" aria-label="${chart.description()}">
    @for(var label : chart.up())
      <line class="grid" x1="0" x2="100%" y1="${label.at()}%" y2="${label.at()}%"/>
      <text x="-26" y="${label.at()}%" dy="4" text-anchor="end">${label.text()}</text>
    @endfor
    @for(var label : chart.across())
      <text x="${label.at()}%" y="100%" dy="20" text-anchor="middle">${label.text()}</text>
    @endfor
    <text x="50%" y="100%" dy="38" text-anchor="middle">${chart.axis()}</text>
    @for(var line : chart.lines())
      <g class="${line.style()}">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon points="${line.band()}"/>
          <polyline points="${line.path()}"/>
        </svg>
        @for(var point : line.points())
          @if(!point.text().isEmpty())
            <circle cx="${point.x()}%" cy="${point.y()}%" r="3.5"/>
            <text x="${point.x()}%" y="${point.y()}%" dy="${line.labelsBelow(point) ? 19 : -10}" text-anchor="${line.name().isEmpty() ? "end" : "middle"}">${point.text()}</text>
          @endif
        @endfor
        <text class="name" x="100%" y="${line.points().get(line.points().size() - 1).y()}%" dx="10" dy="${line.style().equals("first") ? 12 : 2}">${line.name()}</text>
      </g>
    @endfor
  </svg>
</figure>
