@param java.util.List<ReviewText.Section> sections
@param io.trialgate.pages.TrialHtml trial
@for(var section : sections)
  <section class="${io.trialgate.domain.value.Words.of(section.kind())}">${trial.passages(section.passages())}</section>
@endfor
