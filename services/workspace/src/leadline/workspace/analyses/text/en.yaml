window: window
before: Before
during: During
after: After
window_over: "{name} ({days})"
window_in_progress: "{name} ({days}, in progress)"
window_not_begun: "{name} ({days}, not begun)"
a_day: "{metric} per day"
against_before: "{metric} vs before"
period: period
since_last: "{metric} vs the period before"
campaign_read: "{metrics} before, during and after the campaign"
compared_per_day: The windows do not hold the same number of whole days, so they are compared per day, over the days that are over and have data.
not_per_day: "{metric} has no value per day, so its change is given only between whole windows of one length."
not_one_number: "{metric} is not one number for a window. Choose a count, a total or a ratio, in one currency."
campaign_has_its_days: A campaign has its own days, and takes no period.
template_period_unused: The template's filters apply here, and its period does not.
unequal_periods: "The periods differ in length: {lengths} days."
