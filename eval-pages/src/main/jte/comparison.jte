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
  <p><strong>${Words.count(variants.size(), "variant")} on ${Words.count(board.cases(), "case")}</strong> <time datetime="${started.toString()}">${Display.time(started)}</time></p>
  <nav aria-label="Sections">
    <a href="#plot">Cost</a>
    @if(grid.size() > 0)
      <a href="#cases">Cases</a>
    @endif
    <a href="#runs">Runs</a>
  </nav>
</header>
<main>
@template.compared(comparison = comparison, grid = grid, links = Links.NONE, above = @`
  @if(grid.size() < board.cases())
    <p class="aside" id="left-out">This page keeps ${Words.number(grid.size())} of ${Words.count(board.cases(), "case")}, and searches only those. These are left out. ${CaseGroup.leftOut(grid.groups())}</p>
  @endif
  <div class="filters" role="search" hidden>
    <input type="search" id="search" aria-label="Search cases" placeholder="Search ids, inputs, outputs and reasons">
    <output id="count"></output>
  </div>
`, below = @`<button type="button" id="more" hidden></button>`)
</main>
<footer>A leader is not shown to be worse than the best on these cases. Whether it may be released is its own gate's decision.</footer>
<script>$unsafe{script}</script>
</body>
</html>
