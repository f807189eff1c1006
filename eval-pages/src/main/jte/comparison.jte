@import io.trialgate.domain.value.Words
@param io.trialgate.ports.ComparisonView comparison
@param String policy
@param String style
@param String script
!{var variants = Variant.of(comparison); var board = comparison.leaderboard(); var grid = new CaseGrid(comparison.cases(), variants);}
!{var started = variants.stream().map(each -> each.run().started()).max(java.time.Instant::compareTo).orElseThrow();}<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${Variant.evals(variants)}: comparison · Trialgate</title>
<style>$unsafe{style}</style>
</head>
<body>
<header>
  <p><strong>${Words.count(variants.size(), "variant")} on ${Words.count(board.cases(), "case")}</strong> <time datetime="${started.toString()}">${RunPage.time(started)}</time></p>
  <nav aria-label="Sections">
    <a href="#plot">Cost</a>
    @if(grid.size() > 0)
      <a href="#cases">Cases</a>
    @endif
    <a href="#runs">Runs</a>
  </nav>
</header>
<main>
<section id="decision">
  <h1>${Variant.evals(variants)}</h1>
  <p class="grounds">${board.conclusion()}</p>
  @for(String caveat : Variant.caveats(comparison, variants))
    <p class="caveat">${caveat}</p>
  @endfor
  @template.standings(variants)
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
  @template.grid(grid, variants, board.cases())
@endif
<section id="runs">
  <h2>Runs</h2>
  <p class="aside">Each variant is an ordinary run. For all of its trials: <code>trialgate report RUN -o trials.csv</code></p>
  <div class="rows">
    @for(Variant variant : variants)
      <details>
        <summary><span class="case">@template.badge(variant) <bdi>${variant.label()}</bdi></span> <span class="gist">${variant.run().id()}</span></summary>
        <div class="body">@template.passages(variant.facts(), grid.previews())</div>
      </details>
    @endfor
  </div>
</section>
</main>
<footer>A leader is not shown to be worse than the best on these cases. Whether it may be released is its own gate's decision.</footer>
<script>$unsafe{script}</script>
</body>
</html>
