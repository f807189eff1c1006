@import io.trialgate.domain.value.Words
@param RunPage page
@param String policy
@param String style
@param String script
!{var judges = JudgeCard.of(page.run()); var health = page.run().health().orElse(null);}<!doctype html>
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
    @if(!page.regressions().isEmpty())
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
@template.decision(page)
@template.suites(page)
@if(!page.regressions().isEmpty())
  @template.regressions(page)
@endif
@if(!judges.isEmpty())
  @template.judges(judges)
@endif
@if(health != null)
  <section id="findings">
    <h2>Findings</h2>
    <p class="aside">These cases and graders were checked on ${RunPage.time(java.time.Instant.parse(health.checked()))}: ${health.summary()}. That is no part of the decision.</p>
    @template.findings(health)
  </section>
@endif
@template.trials(page.table(), page.run().outcome().suites(), page.run().id(), page.previews())
<section id="measured">
  <h2>What was measured</h2>
  @template.passages(page.provenance(), page.previews())
</section>
</main>
<footer>A decision speaks for these cases, these graders and this target.</footer>
<script>$unsafe{script}</script>
</body>
</html>
