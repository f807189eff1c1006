@import io.trialgate.support.page.Passage
@import io.trialgate.domain.value.Words
@param io.trialgate.ports.Timeline history
@param String policy
@param String style
!{var steps = HistoryStep.of(history); var newest = steps.get(steps.size() - 1).run();}<!doctype html>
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
  <p><strong>History</strong> <time>${Display.time(steps.get(0).run().started())}</time> to <time>${Display.time(newest.started())}</time></p>
  <nav aria-label="Sections"><a href="#runs">Runs</a></nav>
</header>
<main>
<section id="decision">
  <h1>${history.eval()}</h1>
  <p class="grounds">${Words.count(steps.size(), "run")}. The newest decision is <b class="${Display.tone(newest.outcome().decision())}">${Words.of(newest.outcome().decision())}</b>.</p>
  @for(String omission : history.omissions())
    <p class="caveat">${Passage.capitalised(omission)}.</p>
  @endfor
  <ul class="legend aside">
    <li><b>D</b> dataset changed</li>
    <li><b>E</b> evaluator changed, so the line breaks</li>
    <li><b>G</b> gate changed</li>
    <li><b class="pass">▲</b> promoted</li>
    <li><b class="fail">✕</b> revoked</li>
    <li>Bars are 95% intervals; hollow dots are unfinished runs, or quick ones that stopped early</li>
  </ul>
</section>
@for(String suite : Trend.suites(steps))
  <section>
    <h2>${suite}</h2>
    <div class="trends">
      @for(Trend trend : Trend.of(suite, steps))
        @template.trend(trend)
      @endfor
    </div>
  </section>
@endfor
<section id="runs">
  <h2>Runs</h2>
  <table>
    <thead>
      <tr><th scope="col" class="number">No.</th><th scope="col">Run</th><th scope="col">Decision</th><th scope="col">Changed</th><th scope="col">Release</th></tr>
    </thead>
    <tbody>
      @for(int i = steps.size() - 1; i >= 0; i--)
        !{HistoryStep step = steps.get(i);}
        <tr id="run-${step.number()}">
          <th scope="row" class="number">${step.number()}</th>
          <td><code>${step.run().id()}</code>@template.details(step.run().details())</td>
          <td><span class="mark ${Display.tone(step.run().outcome().decision())}">${Words.of(step.run().outcome().decision())}</span> <small>${step.remark()}</small></td>
          <td>${String.join(", ", step.changes())}</td>
          <td>
            @for(var event : step.run().events())
              <p><b class="${event.revokes() ? "fail" : "pass"}">${event.revokes() ? "Revoked" : "Promoted"}</b> by ${event.by()}${event.remark().isEmpty() ? "" : ": " + event.remark()} <small>${Display.time(event.at())}</small></p>
            @endfor
          </td>
        </tr>
      @endfor
    </tbody>
  </table>
</section>
</main>
<footer>A changed score alone does not show a changed model. Scores from different evaluators cannot be compared.</footer>
</body>
</html>
