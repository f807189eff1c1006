@param RunPicker picker
@param Request request
<section class="lead">
  <h1>Compare</h1>
  <p class="grounds">${picker.evals().isEmpty() ? "This store has no runs yet." : "Pick two runs or more. They are compared on the cases that they share."}</p>
  <p class="choices">
    @for(String eval : picker.evals())
      <a href="${request.queryWith("eval", eval)}" aria-current="${eval.equals(picker.eval()) ? "true" : null}">${eval}</a>
    @endfor
  </p>
</section>
@if(!picker.evals().isEmpty())
  <form id="picker">
    <ul class="runs">
      @for(var entry : picker.rows())
        !{var id = RunRow.idOf(entry);}
        <li>
          <input type="checkbox" name="run" value="${id}" aria-label="Run ${id}" checked="${request.all("run").contains(id)}" disabled="${entry instanceof io.trialgate.runtime.History.Damaged}">
          @template.runrow(entry, request.links())
        </li>
      @endfor
    </ul>
    <div class="filters"><button>Compare these runs</button></div>
  </form>
  ${new Pager(picker.page(), request, "").links()}
@endif
