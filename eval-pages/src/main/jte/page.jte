@import io.trialgate.domain.value.Words
@param RunPage page
@param String policy
@param String style
@param String script
!{var overview = page.overview(); var judges = JudgeCard.of(page.run()); var health = page.run().health().orElse(null);}<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${page.run().manifest().eval()}: ${Words.of(page.run().outcome().decision())} · Trialgate</title>
<style>$unsafe{style}</style>
</head>
<body>
<header>
  <p><strong>${page.run().manifest().eval()}</strong> @if(page.run().details().label().isPresent())<bdi>${page.run().details().label().get()}</bdi> @endif<time datetime="${page.run().started().toString()}">${page.started()}</time></p>
  <nav aria-label="Sections">
    <a href="#suites">Suites</a>
    @if(page.table().regressed() > 0)
      <a href="#regressions">Regressions</a>
    @endif
    @if(!judges.isEmpty())
      <a href="#judges">Judges</a>
    @endif
    @if(health != null)
      <a href="#findings">Findings</a>
    @endif
    <a href="#trials">Trials</a>
    <a href="#measured">Manifest</a>
  </nav>
</header>
<main>
@template.decision(overview)
@template.suites(overview)
@template.checks(page.run())
@template.trials(page.table(), page.run().outcome().suites(), page.run().id(), page.previews())
@template.measured(overview)
</main>
<footer>A decision speaks for these cases, these graders and this target.</footer>
<script>$unsafe{script}</script>
</body>
</html>
