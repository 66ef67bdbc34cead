def test_every_screen_in_the_menu_is_accessible(page, new_campaign, axe):
    page.goto(new_campaign(weeks=3).url)
    urls = [link.get_attribute("href") for link in page.locator(".masthead nav a").all()]
    assert urls
    for url in urls:
        assert page.goto(url).ok
        axe(page)
