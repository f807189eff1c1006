@echo off
rem Starts Trialgate on Windows.
setlocal DisableDelayedExpansion
set "TRIALGATE_JAVA=java.exe"
if defined JAVA_HOME set "TRIALGATE_JAVA=%JAVA_HOME:"=%\bin\java.exe"
"%TRIALGATE_JAVA%" -fullversion >nul 2>&1
if errorlevel 1 (
  echo error: cannot find java; set JAVA_HOME to Java 17 or later>&2
  exit /b 4
)
"%TRIALGATE_JAVA%" "@%~dp0..\lib\jvm.options" -Dtrialgate.launcher=0 %JAVA_OPTS% -jar "%~dp0..\lib\trialgate.jar" %*
rem A JVM that cannot start exits 1, which means that the gate said no. So Trialgate adds 100 to its own codes.
set /a TRIALGATE_EXIT=%ERRORLEVEL% - 100
if %TRIALGATE_EXIT% geq 0 if %TRIALGATE_EXIT% leq 4 exit /b %TRIALGATE_EXIT%
echo error: Java could not start, or ended before Trialgate had finished; check JAVA_OPTS and the memory that it may use>&2
exit /b 4
