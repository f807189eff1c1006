@param io.trialgate.ports.RunView run
!{var judges = JudgeCard.of(run); var health = run.health().orElse(null);}
@if(!judges.isEmpty())
  @template.judges(judges)
@endif
@if(health != null)
  <section id="findings">
    <h2>Findings</h2>
    <p class="aside">These cases and graders were checked on ${Display.time(java.time.Instant.parse(health.checked()))}: ${health.summary()}. That is no part of the decision.</p>
    @template.findings(health)
  </section>
@endif
