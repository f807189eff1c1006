@param java.util.List<String> evals
@param io.trialgate.pages.Links links
<section class="lead">
  <h1>Evals</h1>
  @for(String eval : evals)
    <p><a href="${links.eval(eval)}">${eval}</a></p>
  @endfor
</section>
