@import io.trialgate.support.page.Passage
@param io.trialgate.domain.health.CheckReport health
@param String policy
@param String style
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${health.eval()}: check · Trialgate</title>
<style>$unsafe{style}</style>
</head>
<body>
<header>
  <p><strong>${health.eval()}</strong> <time datetime="${health.checked()}">${Display.time(java.time.Instant.parse(health.checked()))}</time></p>
  <p class="aside">dataset <code>${health.dataset().substring(0, 8)}</code> evaluator <code>${health.evaluator().substring(0, 8)}</code></p>
</header>
<main>
<section id="decision" class="${health.isSound() ? "pass" : "fail"}">
  <h1>${health.isSound() ? "Check passed" : "Check failed"}</h1>
  <p class="grounds">${Passage.capitalised(health.summary())}.</p>
</section>
<section id="findings">
  @template.findings(health)
</section>
</main>
<footer>A check speaks for the eval, not for its target.</footer>
</body>
</html>
