@param Shell shell
@param gg.jte.Content main
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${shell.title()}</title>
<link rel="icon" href="data:,">
@for(String file : shell.styles)
<link rel="stylesheet" href="${shell.links.to("/files/" + file)}">
@endfor
@for(String file : shell.scripts)
<script type="module" src="${shell.links.to("/files/" + file)}"></script>
@endfor
</head>
<body>
<header class="site">
  <nav class="crumbs" aria-label="Breadcrumbs">
    <a class="brand" href="${shell.links.evals()}">Trialgate</a>
    @for(var crumb : shell.crumbs)
      <a href="${crumb.address()}"><bdi>${crumb.text()}</bdi></a>
    @endfor
  </nav>
  <nav aria-label="Store">
    <a href="${shell.links.evals()}">Evals</a>
    <a href="${shell.links.compare(java.util.List.of())}">Compare</a>
    <a href="${shell.links.promotions()}">Promotions</a>
  </nav>
</header>
@if(!shell.tabs.isEmpty())
  <nav class="tabs" aria-label="This run">
    @for(var tab : shell.tabs)
      <a href="${tab.address()}" aria-current="${tab.text().equals(shell.currentTab) ? "page" : null}">${tab.text()}</a>
    @endfor
  </nav>
@endif
<main>
${main}
</main>
<footer>A decision speaks for these cases, these graders and this target.</footer>
</body>
</html>
