<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wayworn">
    <comment>Wayworn campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="wayworn"/>
    <glob pattern="*.wayworn"/>
  </mime-type>
</mime-info>
