@import io.trialgate.domain.value.Words
@param EvalsPage page
@param io.trialgate.pages.Links links
!{var evals = page.queries().evals(); var unreadable = page.queries().unreadableRuns(1, EvalsPage.MAX_RUNS);}
<section class="lead">
  <h1>Evals</h1>
  @if(evals.isEmpty() && unreadable.total() == 0)
    <p class="grounds">This store has no runs yet.</p>
    <p class="aside"><code>trialgate init</code> writes an eval to start from, and <code>trialgate run</code> runs it. To see another store, start again with <code>--store</code>.</p>
  @else
    <p class="grounds">${Words.count(evals.size(), "eval")} with ${Words.count(evals.stream().mapToLong(eval -> eval.runs()).sum(), "run")}, the newest first.</p>
  @endif
  @for(String damage : page.queries().chainDamage().stream().toList())
    <p class="caveat">${io.trialgate.support.page.Passage.capitalised(damage)}</p>
  @endfor
</section>
@for(var eval : evals)
  <section class="eval">
    <h2><a class="figure" href="${links.eval(eval.name())}">${eval.name()}</a> <small><a href="${links.eval(eval.name())}">History of ${Words.count(eval.runs(), "run")}</a></small></h2>
    <ul class="runs">
      @for(var entry : page.runs(eval))
        <li>@template.runrow(entry, links)</li>
      @endfor
    </ul>
  </section>
@endfor
@if(unreadable.total() > 0)
  <section class="eval">
    <h2>${Words.count(unreadable.total(), "run")} that cannot be read</h2>
    <p class="aside"><code>trialgate audit</code> checks the whole store.</p>
    <ul class="runs">
      @for(var entry : unreadable.items())
        <li>@template.runrow(entry, links)</li>
      @endfor
    </ul>
  </section>
@endif
