// Applies a menu's choice at once. The form works without this, by its button.
document.addEventListener("change", ({target}) => target.matches(".filters select") && target.form.requestSubmit());
