import './styles/theme.css'
import './styles/base.css'
import './styles/layout.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './App.vue'
import { useMessages } from './app/messages.ts'
import { ignoreSecondClicks } from './typing/double-clicks.ts'

const app = createApp(App).use(createPinia())
const messages = useMessages()

app.config.errorHandler = (error) => {
  console.error(error)
  messages.fail(error)
}
window.addEventListener('unhandledrejection', ({ reason }) => messages.fail(reason))
window.addEventListener('error', ({ error }) => {
  // The browser's harmless notices, such as a ResizeObserver's, carry no error.
  if (error) messages.fail(error)
})

ignoreSecondClicks()
app.mount('#app')
