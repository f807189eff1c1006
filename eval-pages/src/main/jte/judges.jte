@import io.trialgate.domain.gate.JudgePhrases
@import io.trialgate.domain.value.Words
@param java.util.List<JudgeCard> cards
<section id="judges">
  <h2>Judges</h2>
  <p class="aside">How each judge's verdicts compared with people's labels, as known when this run was decided.</p>
  @for(JudgeCard card : cards)
    <article class="judge">
      @if(card.calibration() == null)
        <h3>${card.name()} <small>no calibration</small></h3>
        <p class="aside next">Nothing shows how far it agrees with people. <code>${card.command()}</code></p>
      @else
        !{var scorecard = card.calibration().scorecard(); var confusion = scorecard.confusion();}
        <h3>${card.name()} <small>${card.digest()} · ${JudgePhrases.size(scorecard)} · ${JudgePhrases.origin(card.calibration())}</small></h3>
        <div class="calibration">
          <table class="confusion" aria-label="Confusion matrix">
            <thead>
              <tr>
                <td></td>
                @for(var verdict : confusion.verdicts())
                  <th scope="col">Judge: ${verdict.title()}</th>
                @endfor
              </tr>
            </thead>
            <tbody>
              @for(var label : confusion.labels())
                <tr>
                  <th scope="row">People: ${label.title()}</th>
                  @for(var verdict : confusion.verdicts())
                    <td class="${JudgeCard.shade(confusion, label, verdict)}">${Words.number(confusion.count(label, verdict))}</td>
                  @endfor
                </tr>
              @endfor
            </tbody>
          </table>
          <table class="figures">
            <thead><tr><th scope="col">Figure</th><th scope="col" class="number">Value <span class="bounds">(95%)</span></th></tr></thead>
            <tbody>
              @for(var figure : scorecard.figures().entrySet())
                <tr>
                  <th scope="row">${figure.getKey().title()}</th>
                  <td class="number">@template.bounded(JudgePhrases.figure(figure.getValue()))</td>
                </tr>
              @endfor
            </tbody>
          </table>
        </div>
        @for(var earlier : card.earlier())
          <p class="aside">Earlier: ${JudgePhrases.line(earlier)}</p>
        @endfor
      @endif
    </article>
  @endfor
</section>
