@param RunOverview page
<section id="measured">
  <h2>What was measured</h2>
  @template.passages(page.provenance(), new Previews())
</section>
