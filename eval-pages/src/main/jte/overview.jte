@param RunOverview page
@template.decision(page)
@template.suites(page)
@template.checks(page.run())
@template.measured(page)
