@param Trend trend
<figure>
  <figcaption><h3>${trend.name()}</h3> ${trend.spell(trend.last())} in run ${trend.last().step().number()}@if(!trend.newestThresholds().isEmpty()), against a threshold of ${trend.newestThresholds()}@endif</figcaption>
  <svg class="trend${trend.steps().size() > 40 ? " dense" : ""}" role="group" aria-label="${trend.name()} of ${trend.suite()}, by run">
    @for(double tick : trend.scale().ticks())
      <line class="grid" x1="0" x2="100%" y1="${trend.scale().fromTop(tick)}%" y2="${trend.scale().fromTop(tick)}%"/>
      <text x="-10" y="${trend.scale().fromTop(tick)}%" dy="4" text-anchor="end">${trend.tick(tick)}</text>
    @endfor
    @for(HistoryEntry step : trend.steps())
      !{var marks = step.marks(trend.suite());}
      @if(!marks.isEmpty())
        <line class="change${marks.contains("E") ? " break" : ""}" x1="${trend.edge(step)}%" x2="${trend.edge(step)}%" y1="-4" y2="100%"/>
        <text class="strong" x="${trend.edge(step)}%" y="-9" text-anchor="middle">${String.join(" ", marks)}</text>
      @endif
      @if(trend.isLabelled(step))
        <text x="${trend.x(step)}%" y="100%" dy="17" text-anchor="middle">${step.number()}</text>
      @endif
      @for(var release : step.run().release().stream().toList())
        <text class="event ${HistoryView.tone(release)}" x="${trend.x(step)}%" y="100%" dy="33" text-anchor="middle">${HistoryView.sign(release)}</text>
      @endfor
    @endfor
    @if(!trend.thresholds().isEmpty())
      <svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="threshold" d="${trend.thresholds()}"/></svg>
    @endif
    @for(var dots : trend.series())
      <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points="${trend.path(dots)}"/></svg>
      @for(var dot : dots)
        <a href="#run-${dot.step().number()}">
          <title>Run ${dot.step().number()}, ${dot.step().run().details().label().orElse(dot.step().run().id())}: ${io.trialgate.domain.value.Words.of(dot.step().run().outcome().decision())}, ${trend.spell(dot)}</title>
          <rect x="${trend.edge(dot.step())}%" width="${100.0 / trend.steps().size()}%" height="100%"/>
          <line class="interval" x1="${trend.x(dot.step())}%" x2="${trend.x(dot.step())}%" y1="${trend.scale().fromTop(Trend.low(dot.estimate()))}%" y2="${trend.scale().fromTop(Trend.high(dot.estimate()))}%"/>
          <svg x="${trend.x(dot.step())}%" y="${trend.scale().fromTop(dot.estimate().value())}%">@template.runmark(dot.step().run().outcome().decision(), dot.step().isIncomplete())</svg>
        </a>
      @endfor
    @endfor
  </svg>
</figure>
