@param io.trialgate.ports.Timeline history
@param String policy
@param String style
!{var runs = history.runs(); var newest = runs.get(runs.size() - 1);}<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${history.eval()}: history · Trialgate</title>
<style>$unsafe{style}</style>
</head>
<body>
<header>
  <p><strong>History</strong> <time>${Display.time(runs.get(0).started())}</time> to <time>${Display.time(newest.started())}</time></p>
  <nav aria-label="Sections"><a href="#runs">Runs</a></nav>
</header>
<main>
@template.historysections(new HistoryView(history, 1, java.util.Optional.empty(), Links.NONE))
</main>
<footer>A changed score alone does not show a changed model. Scores from different evaluators cannot be compared.</footer>
</body>
</html>
