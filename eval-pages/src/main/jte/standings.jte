@import io.trialgate.domain.gate.ResultPhrases
@import io.trialgate.domain.gate.StandingPhrases
@import io.trialgate.domain.value.Words
@param java.util.List<Variant> variants
@param Links links
!{boolean priced = Variant.anyHas(variants, StandingPhrases::cost); boolean timed = Variant.anyHas(variants, each -> StandingPhrases.time(each, "latency_p50"));}
<table id="standings">
  <thead>
    <tr>
      <th scope="col" colspan="2">Variant</th>
      <th scope="col" class="number wide">Passed</th>
      <th scope="col" class="rate">Pass rate <span class="bounds">(95%)</span></th>
      <th scope="col" class="plot wide"><span>0</span><span>100%</span></th>
      <th scope="col" class="number wide">vs best <span class="bounds">(points)</span></th>
      @if(priced)
        <th scope="col" class="number">Cost</th>
      @endif
      @if(timed)
        <th scope="col" class="number">p50 <span class="bounds">(p95)</span></th>
      @endif
    </tr>
  </thead>
  <tbody>
    @for(Variant variant : Variant.ranked(variants))
      !{var standing = variant.standing(); var rate = standing.figures().metric("pass_rate"); var p95 = StandingPhrases.time(standing, "latency_p95");}
      <tr class="${variant.tone()}">
        <td>@template.badge(variant)</td>
        <th scope="row"><a class="figure" href="${links.run(variant.run().id())}"><bdi>${variant.label()}</bdi></a><p><span class="mark">${StandingPhrases.place(standing)}</span> <small>gate: ${Words.of(variant.run().outcome().decision())}</small></p></th>
        <td class="number wide">${ResultPhrases.passed(variant.run().outcome(), standing.figures())}</td>
        <td class="rate"><a class="figure" href="${links.trials(variant.run().id(), "status", "failing")}">@template.bounded(StandingPhrases.passRate(standing))</a></td>
        <td class="plot wide">
          @if(rate.isPresent())
            <svg aria-hidden="true">
              <line class="axis" x1="0" x2="100%" y1="7" y2="7"/>
              @template.estimate(rate.get(), Scale.SHARE, 7)
            </svg>
          @endif
        </td>
        <td class="number wide">@template.bounded(StandingPhrases.difference(standing))</td>
        @if(priced)
          <td class="number">${StandingPhrases.cost(standing)}</td>
        @endif
        @if(timed)
          <td class="number">@template.bounded(StandingPhrases.time(standing, "latency_p50") + (p95.isEmpty() ? "" : " (" + p95 + ")"))</td>
        @endif
      </tr>
    @endfor
  </tbody>
</table>
