@param io.trialgate.ports.ComparisonView comparison
@param CaseGrid grid
@param Links links
@param gg.jte.Content above
@param gg.jte.Content below
!{var variants = Variant.of(comparison);}
<section id="decision">
  <h1>${Variant.evals(variants)}</h1>
  <p class="grounds">${comparison.leaderboard().conclusion()}</p>
  @for(String caveat : Variant.caveats(comparison, variants))
    <p class="caveat">${caveat}</p>
  @endfor
  @template.standings(variants, links)
</section>
<section id="plot">
  !{var plot = CostPlot.of(variants).orElse(null);}
  @if(plot == null)
    <h2>Pass rate against cost</h2>
    <p class="aside">There is nothing to plot: no variant has a cost, a count of tokens or a latency.</p>
  @else
    @template.costs(plot)
  @endif
</section>
@if(grid.size() > 0)
  @template.grid(grid, variants, links, above, below)
@endif
<section id="runs">
  <h2>Runs</h2>
  <p class="aside">Each variant is an ordinary run. For all of its trials: <code>trialgate report RUN -o trials.csv</code></p>
  <div class="rows">
    @for(Variant variant : variants)
      <details>
        <summary><span class="case">@template.badge(variant) <bdi>${variant.label()}</bdi></span> <span class="gist"><a href="${links.run(variant.run().id())}">${variant.run().id()}</a></span></summary>
        <div class="body">@template.passages(variant.facts(), grid.previews())</div>
      </details>
    @endfor
  </div>
</section>
